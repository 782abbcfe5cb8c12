"""What a lake knows of one page, and of one run. It only reads the lake's tables."""

"""The one reader of numbers, money and dates. What is ambiguous or unreadable is None, never a guess."""

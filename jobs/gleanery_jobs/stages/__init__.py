"""One module or folder for each stage that `gleanery_schemas.stages` declares, and one for users' steps."""

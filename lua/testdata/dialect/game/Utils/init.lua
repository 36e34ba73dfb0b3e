return "from a folder"

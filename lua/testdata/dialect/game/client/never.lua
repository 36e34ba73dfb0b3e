error("client folders are not loaded")

tercet_add_subfolders()

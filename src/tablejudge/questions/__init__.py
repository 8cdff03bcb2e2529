"""What can be asked, one question to a file, and the games and cases that are made of them."""

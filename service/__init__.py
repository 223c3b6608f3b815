"""The server and the command. It finds the games by itself, and names none of them."""

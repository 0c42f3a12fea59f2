"""What is done with a solver: explaining, generating, rating, reading and printing."""

from clueless_client.cli import main

main()

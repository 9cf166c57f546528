from clueless_client.commands.cli import main

main()

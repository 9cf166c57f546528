from clueless_server.cli import main

main()

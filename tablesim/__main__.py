from tablesim.cli.main import main

main()

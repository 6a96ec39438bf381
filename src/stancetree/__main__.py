from stancetree.cli import main

main()

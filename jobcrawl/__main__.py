from jobcrawl.cli import main

main()

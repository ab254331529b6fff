from jobcrawl.app.cli import main

main()

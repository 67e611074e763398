"""`python -m cspmine`."""

from cspmine.cli.main import main

if __name__ == "__main__":
    main()

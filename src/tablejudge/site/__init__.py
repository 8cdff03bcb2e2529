"""The page as a static site, with the referee running in the browser.

`building` writes the site, and `inside` is what runs there.
"""

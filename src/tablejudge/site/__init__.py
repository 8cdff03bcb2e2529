"""The page as a static site, with the referee running in the browser.

`building` writes the site from our code and the `parts` that others made. `inside` is what runs
there.
"""

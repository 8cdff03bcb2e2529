"""Write the site.

`parts` lists what others made, `fetching` gets it, and `runtime` packs it with our code. `layout`
puts that beside the page, and `writing` puts it all in a folder.
"""

#: The content of files, by their paths with forward slashes.
Files = dict[str, bytes]

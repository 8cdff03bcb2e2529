"""Every sentence of every ruling. The rules return facts, and only this layer speaks."""

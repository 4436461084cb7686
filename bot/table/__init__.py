"""What every conflict shares: the live card, the lobby, Manage, pickers, closing and export."""

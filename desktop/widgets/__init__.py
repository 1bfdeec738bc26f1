"""Parts that every screen uses. Whatever text they are given is shown as text, never as markup."""

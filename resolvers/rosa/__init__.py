"""Rosa: Riddle of Darkness. The bookkeeping of books, chapters and scenes: wounds, emotions, experience."""

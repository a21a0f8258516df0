"""Long work: chunks on threads, progress, stopping, and keeping what was finished."""

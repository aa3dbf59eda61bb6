-- Two builds with the same number give the same hashes. docs/recordings.md says how it is raised.
return 6

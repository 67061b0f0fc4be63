"""The Linux sandbox: a fork server whose children are confined by seccomp and rlimits."""

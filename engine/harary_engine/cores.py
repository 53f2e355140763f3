"""How many cores this process may use, which is often fewer than the machine has."""


def usable_cores() -> int:
    """It heeds the process's affinity, as set by taskset or Slurm, and a container's CPU quota."""
    from loky import cpu_count

    return int(cpu_count())

"""The main job, done from outside as an owner and an agent would. It imports none of Memlens."""

"""Our own solver for the rule model: clause learning, with a propagator for each constraint."""

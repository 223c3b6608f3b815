"""The expedition that the examples of its operations share."""

UNDERWAY = {
    "length": "MEDIUM",
    "dc": 12,
    "eventsLeft": 3,
    "party": [
        {"id": name, "hitPoints": 15, "maxHitPoints": 24, "hitDice": [{"sides": 8, "total": 4}]}
        for name in ("Radka", "Bořek")
    ],
    "roles": [{"role": "LEADER", "actorId": "Radka"}, {"role": "GUARD", "actorId": "Bořek"}],
}

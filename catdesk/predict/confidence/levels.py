"""The three levels of confidence that the editor shows."""

from enum import StrEnum

LIKELY_FROM = 0.7
DOUBTFUL_BELOW = 0.4


class Level(StrEnum):
    """A band of confidence, which has a colour."""

    LIKELY = "likely"
    UNCERTAIN = "uncertain"
    DOUBTFUL = "doubtful"

    @staticmethod
    def of(confidence: float) -> "Level":
        if confidence >= LIKELY_FROM:
            return Level.LIKELY
        return Level.DOUBTFUL if confidence < DOUBTFUL_BELOW else Level.UNCERTAIN

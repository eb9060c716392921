"""Shut the Box at the table."""

from dicerules import ShutTheBox
from dicetable.games.kit import GameKit
from dicetable.games.shut_the_box.adviser import BoxAdviser
from dicetable.games.shut_the_box.story import BoxStory
from dicetable.games.shut_the_box.view import BoxView
from dicetable.games.shut_the_box.voice import BoxVoice

KIT = GameKit(ShutTheBox, BoxView, BoxVoice, BoxAdviser(), BoxStory())

"""Signing in, and a player's own account and devices."""

from typing import Annotated, TypeAlias

from msgspec import Meta, Struct

from samedeal_protocol.messages.base import BaseRequest, Ok, Player
from samedeal_protocol.messages.server import ServerInfo

MIN_TOKEN_LENGTH = 32
MAX_DEVICE_NAME_LENGTH = 40


class Welcome(Struct, frozen=True):
    player: Player
    token: str
    server: ServerInfo
    rooms: list[str]  # Where the player sits. A `room` event follows for each.
    moderator: bool = False


class Secret(Struct, frozen=True):
    """For `hello` on another device. The server keeps only its hash."""

    code: str
    expires_in_ms: int | None


class Device(Struct, frozen=True):
    id: str
    since: str
    current: bool
    name: str | None = None  # As given by `name_device`.


class Devices(Struct, frozen=True):
    devices: list[Device]
    has_recovery_key: bool


class AccountEvent(Struct, frozen=True, tag="account"):
    """The player's name, devices or recovery key has changed."""

    name: str
    bot: bool


class SignedOutEvent(Struct, frozen=True, tag="signed_out"):
    """This connection's token was revoked, or its player was banned or deleted."""

    message: str


class Hello(BaseRequest[Welcome], frozen=True):
    name: str | None = None
    token: str | None = None
    bot: bool = False
    code: str | None = None  # A link code or a recovery key, which earns this device a token.
    invite: str | None = None  # A members-only server needs one to register a player.


class NewLinkCode(BaseRequest[Secret], frozen=True, tag="link"):
    pass


class NewRecoveryKey(BaseRequest[Secret], frozen=True, tag="recovery"):
    """It replaces the earlier one."""


class ListDevices(BaseRequest[Devices], frozen=True, tag="devices"):
    pass


class NameDevice(BaseRequest[Ok], frozen=True, tag="name_device"):
    """Label this connection's device in the player's list of devices."""

    name: Annotated[str, Meta(max_length=MAX_DEVICE_NAME_LENGTH)]


class Revoke(BaseRequest[Ok], frozen=True):
    device: str | None = None  # By default, every device but this one.


class DeleteAccount(BaseRequest[Ok], frozen=True, tag="delete_account"):
    name: str  # The account's own, as a confirmation.


AccountRequest: TypeAlias = (
    NewLinkCode | NewRecoveryKey | ListDevices | NameDevice | Revoke | DeleteAccount
)

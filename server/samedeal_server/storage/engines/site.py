"""The operator's protections. They are stored, so that a forgotten flag drops none of them."""

from typing import NamedTuple

from samedeal_server.storage.engines.database import Database, Reader, Row, in_turn

READ_SITE = "SELECT members_only, chat_text, blocked_names FROM site"
WRITE_SITE = "INSERT INTO site VALUES (?, ?, ?)"


class Site(NamedTuple):
    members_only: bool = False
    chat_text: bool = True
    blocked_names: tuple[str, ...] = ()

    @classmethod
    def from_rows(cls, rows: list[Row]) -> "Site":
        if not rows:
            return cls()
        members_only, chat_text, names = rows[0]
        return cls(bool(members_only), bool(chat_text), tuple(names.splitlines()))

    def as_row(self) -> Row:
        return int(self.members_only), int(self.chat_text), "\n".join(self.blocked_names)

    def with_protections_of(self, other: "Site") -> "Site":
        return Site(
            members_only=self.members_only or other.members_only,
            chat_text=self.chat_text and other.chat_text,
            blocked_names=other.blocked_names or self.blocked_names,
        )


async def read_site(db: Reader) -> Site:
    return Site.from_rows(await db.read(READ_SITE))


async def is_members_only(db: Reader) -> bool:
    return (await read_site(db)).members_only


async def choose(
    db: Database,
    *,
    members_only: bool | None,
    chat_text: bool | None,
    blocked_names: tuple[str, ...] | None,
) -> Site:
    """Store each choice that is not None. It writes only a change, for a start on a full disk."""

    def applied(site: Site) -> Site:
        return Site(
            members_only=site.members_only if members_only is None else members_only,
            chat_text=site.chat_text if chat_text is None else chat_text,
            blocked_names=site.blocked_names if blocked_names is None else blocked_names,
        )

    site = await read_site(db)
    if applied(site) != site:
        async with in_turn(db) as tx:
            site = applied(await read_site(tx))
            await tx.write("DELETE FROM site")
            await tx.write(WRITE_SITE, *site.as_row())
            tx.signal("site")
    return site

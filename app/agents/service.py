"""All that an agent can do with an open vault. Every call passes here: token, rate, grant, log."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TypeVar

from app.agents.arguments import Arguments
from app.agents.call import Call, Handled, Handler
from app.agents.capture.noting import capture
from app.agents.capture.starting import brief_by_folder
from app.agents.checkpoints import load_checkpoint, save_checkpoint
from app.agents.freshness import Freshness
from app.agents.graph import HANDLERS as GRAPH_HANDLERS
from app.agents.link.messages import WRITES as WRITING_TOOLS
from app.agents.link.messages import decode_request
from app.agents.log import log_call
from app.agents.proposing import proposal_status, remember, status_of
from app.agents.protocol import LimitError, NotAllowedError, Reply, Request
from app.agents.rates import READS, WRITES, Allowances
from app.agents.reach import Reach
from app.agents.recalling import recall
from app.agents.registry import access_of, require_active, token_hash
from app.agents.requesting import request_change
from app.agents.searching import search_conversations
from app.beliefs.lifecycle import expire_due
from app.briefs.files.following import keep_files_in_step
from app.conversations.keeping import erase_uncited
from app.forgetting.withholding import require_nothing_withheld
from app.progress import Progress
from app.review.lapses import erase_lapsed
from app.translation import in_english, tr
from store.connection import BUSY_WAIT_MS
from store.drop import Drop
from store.errors import InvalidInputError, MemlensError, NotFoundError, VaultBusyError
from store.ids import is_id, new_id
from store.tables.accounts import Account
from store.transaction import Transaction
from store.vault import Vault
from store.vocabulary import Action, Answer, Tool

T = TypeVar("T")

_HANDLERS: dict[Tool, Handler] = {
    Tool.REMEMBER: remember,
    Tool.RECALL: recall,
    Tool.BRIEF: brief_by_folder,
    Tool.CAPTURE: capture,
    Tool.SEARCH_CONVERSATIONS: search_conversations,
    Tool.REQUEST_CHANGE: request_change,
    Tool.PROPOSAL_STATUS: proposal_status,
    Tool.SAVE_CHECKPOINT: save_checkpoint,
    Tool.LOAD_CHECKPOINT: load_checkpoint,
    **GRAPH_HANDLERS,
}
_ANSWERED_BY_STATUS = (Tool.REMEMBER, Tool.REQUEST_CHANGE, Tool.SAVE_CHECKPOINT)
# The agent's own doing, as opposed to trouble with the vault.
_MISTAKES = (NotAllowedError, LimitError, InvalidInputError, NotFoundError)


class Service:
    """Safe to share between threads."""

    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._allowances = Allowances()
        self._turn = threading.Lock()

    @in_english()
    def greet(self, token: str) -> Reply:
        with self._vault.read() as tx:
            account = _account(tx, token)
            require_active(account)
            access = access_of(tx, account.grant)
        return {
            "name": account.name,
            "may_read": access.in_words(),
            "may_propose": access.may_propose,
        }

    @in_english()
    def answer(self, request: Request) -> Reply:
        """A reply is returned only once it, and its entry in the log, are committed."""
        with self._vault.read() as tx:
            agent_id = _known(tx.accounts.id_with_token(token_hash(request.token)))
            freshness = Freshness(tx, request.tool)
        rate = WRITES if request.tool in WRITING_TOOLS else READS
        self._allowances.spend(agent_id, rate, self._vault.clock())
        freshness.get_ready(self._vault)
        with self._in_turn():
            return self._carry_out(request)

    def open_drop(self, progress: Progress | None = None) -> None:
        """Takes in what agents left while the vault was locked, as if they had just sent it."""
        drop = Drop(self._vault.folder)
        total = drop.count()
        for done, dropped in enumerate(drop.waiting(self._vault.keys.drop)):
            if progress:
                progress.report(tr("Taking in what agents queued"), done, max(total, done + 1))
            with suppress(*_MISTAKES):
                request = decode_request(dropped.content) if dropped.content else None
                if request and request.tool in WRITING_TOOLS:
                    self._carry_out_queued(request)
            drop.remove(dropped)

    def tidy(self, progress: Progress | None = None) -> None:
        """What time alone brings about."""
        self.open_drop(progress)
        expire_due(self._vault)
        erase_lapsed(self._vault)
        erase_uncited(self._vault)
        keep_files_in_step(self._vault)

    @contextmanager
    def _in_turn(self) -> Iterator[None]:
        """Every call writes. Left to SQLite, each would sleep and retry on a cold connection."""
        if not self._turn.acquire(timeout=BUSY_WAIT_MS / 1000):
            raise VaultBusyError(
                tr("Memlens is busy with other calls. Nothing was done; try again in a moment.")
            )
        try:
            yield
        finally:
            self._turn.release()

    def _carry_out(self, request: Request) -> Reply:
        try:
            with self._vault.write(quietly=request.tool not in WRITING_TOOLS) as tx:
                call = self._call(tx, request)
                require_active(call.account)
                require_nothing_withheld(self._vault, tx)
                if earlier := _earlier_reply(call, request.tool):
                    return earlier
                handled = _HANDLERS[request.tool](call)
                _log(call, request.tool, handled)
                return handled.reply
        except _MISTAKES as error:
            self._log_mistake(request, error)
            raise

    @in_english()
    def _carry_out_queued(self, request: Request) -> None:
        try:
            self._carry_out(request)
        except MemlensError:
            raise
        except Exception as fault:
            # Left in the drop, it would fail every unlock and every erasure from now on.
            self._log_mistake(request, fault)

    def _log_mistake(self, request: Request, error: Exception) -> None:
        with suppress(*_MISTAKES), self._vault.write() as tx:
            call = self._call(tx, request)
            cause = Action.GRANT if isinstance(error, NotAllowedError) else None
            cause = Action.PAUSE if call.account.paused_at else cause
            cause = Action.REVOKE if call.account.revoked_at else cause
            if tx.calls.get(call.id) is None:
                log_call(call, request.tool, Handled({}, Answer.ERROR, refusal=cause))

    def _call(self, tx: Transaction, request: Request) -> Call:
        account = _account(tx, request.token)
        return Call(
            _call_id(tx, request, account),
            self._vault,
            tx,
            self._vault.clock(),
            account,
            Reach.of_agent(tx, account, request.folder),
            Arguments(request.arguments),
        )


def _account(tx: Transaction, token: str) -> Account:
    return _known(tx.accounts.with_token(token_hash(token)))


def _known(found: T | None) -> T:
    if found is None:
        raise NotAllowedError(
            tr(
                "This vault does not know that token. The owner can connect the agent again in "
                "Memlens, under Agents."
            )
        )
    return found


def _call_id(tx: Transaction, request: Request, account: Account) -> str:
    """The client's own id for a write, so that a repeat is known; never one that is in use."""
    id_ = request.id
    if request.tool not in WRITING_TOOLS or not is_id(id_):
        return new_id()
    if logged := tx.calls.get(id_):
        return id_ if (logged.agent_id, logged.tool) == (account.id, request.tool) else new_id()
    in_use = tx.memories.existing([id_]) or tx.entities.existing([id_]) or tx.requests.get([id_])
    return new_id() if in_use else id_


def _earlier_reply(call: Call, tool: Tool) -> Reply | None:
    """The other writes need no such care: done again, they find only duplicates."""
    logged = call.tx.calls.get(call.id) if tool in _ANSWERED_BY_STATUS else None
    if logged is None or logged.answer is Answer.ERROR:
        return None
    return status_of(call, call.id)


def _log(call: Call, tool: Tool, handled: Handled) -> None:
    # Only a write keeps its id when it is sent again.
    if tool in WRITING_TOOLS:
        call.tx.calls.delete(call.id)
    log_call(call, tool, handled)

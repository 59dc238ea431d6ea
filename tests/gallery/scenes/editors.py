"""The forms for memories, relations, names and the stages of a project."""

from app.agents.sharing import sharing_of
from app.agents.sharing_question import SharingQuestion
from app.beliefs.stages import complete_milestone, milestones_of
from app.beliefs.views import EntityLabel
from app.vocabulary import EntityKind, Status
from ui.desktop import editors


def _seen(stage, name, open_form, *arguments):
    yield name, open_form(stage.window, stage.session, *arguments)
    stage.close_dialogs()


def adding(stage):
    form = editors.open_add_memory(stage.window, stage.session)
    form.more_button.click()
    form.qualities.exceptions.add_button.click()
    form.save_button.click()
    yield "more-and-error", form
    stage.close_dialogs()
    yield from _seen(stage, "relation", editors.open_add_relation)
    yield from _seen(stage, "organisation", editors.open_add_entity, EntityKind.ORGANISATION)


def correcting(stage):
    memory = stage.memory("report launches")
    yield from _seen(stage, "edit", editors.open_edit_memory, memory)
    yield from _seen(stage, "replace", editors.open_replace_memory, memory)
    yield from _seen(stage, "exception", editors.open_add_exception, memory)
    form = editors.open_file_under(stage.window, stage.session, [memory.id])
    form.no_project.click()
    yield "file-under", form
    stage.close_dialogs()
    question = SharingQuestion((memory,), tuple(sharing_of(stage.vault, [memory.id])))
    yield from _seen(stage, "sharing", editors.open_sharing, question)
    waiting = stage.memory(status=Status.PENDING)
    yield from _seen(stage, "reject", editors.open_reject, [waiting.id])
    yield from _seen(stage, "decline", editors.open_decline, [waiting.id])


def names(stage):
    person = stage.entity()
    yield from _seen(stage, "rename", editors.open_rename_entity, person)
    yield from _seen(stage, "merge", editors.open_merge_entity, person)
    yield from _seen(stage, "change-kind", editors.open_change_kind, [person])
    yield from _seen(stage, "not-a-name", editors.open_not_a_name, [person])
    label = EntityLabel(person.id, person.name, person.kind)
    yield from _seen(stage, "never-store", editors.open_never_store, label)


def stages(stage):
    project = stage.entity("Cedar", EntityKind.PROJECT)
    yield from _seen(stage, "folders", editors.open_folders, project)
    yield from _seen(stage, "add-milestone", editors.open_add_milestone, project.name)
    yield from _seen(stage, "close", editors.open_close_project, project)
    ahead = [one for one in milestones_of(stage.vault, project.id) if not one.completed_at]
    milestone = stage.need(ahead)[0]
    yield from _seen(stage, "complete", editors.open_complete, milestone)
    complete_milestone(stage.vault, milestone.id)
    yield from _seen(stage, "ended", editors.open_ended_with, milestone)

"""A whole plan, run and compaction on the real llama.cpp, under a chat template that insists on alternating roles.

The server, its template engine and its parser of calls are real. The replies are scripted: each is one token of a tiny
model, and the template cues it by the number of calls so far.
"""

from string import Template

import pytest

from ctor_desktop.models import openai_protocols
from ctor_desktop.models.providers import embedded_model
from ctor_desktop.protocol import events as e
from ctor_desktop.protocol import signals as s
from tests.support.core import configure
from tests.support.model_files import write_model
from tests.support.model_server import Call, Say
from tests.support.script import draft, first_task, second_task, ticks

pytestmark = pytest.mark.anyio

SUMMARY = "The greeting shouts now."
BEFORE, AFTER = [*draft(), *first_task(), Say("The first task is done.")], second_task()
REPLIES = [
    f"[TOOL_CALLS]{reply.tool}[ARGS]{reply.arguments}" if isinstance(reply, Call) else reply.text
    for reply in [*BEFORE, *AFTER, Say(SUMMARY)]
]
# Devstral's rules and markers. It shows tools by name and messages by their start, since each byte is a token here.
TEMPLATE = """
{%- set so_far = namespace(users_turn=true, cue=0) -%}
{%- for tool in tools or [] %}{{ tool.function.name }},{% endfor -%}
{%- for message in messages -%}
  {%- set text = (message.content or '')[:200] -%}
  {%- if message.role in ['user', 'assistant'] and not message.tool_calls -%}
    {%- if (message.role == 'user') != so_far.users_turn %}{{ raise_exception('Roles must alternate.') }}{% endif -%}
    {%- set so_far.users_turn = not so_far.users_turn -%}
  {%- endif -%}
  {%- if message.role == 'assistant' -%}
    {%- if not text and not message.tool_calls %}{{ raise_exception('A reply must hold something.') }}{% endif -%}
    {{- text -}}
    {%- for call in message.tool_calls or [] -%}
      {%- set so_far.cue = so_far.cue + 1 -%}
      [TOOL_CALLS]{{ call.function.name }}[ARGS]{{ call.function.arguments | tojson }}
    {%- endfor -%}
    {{- eos_token -}}
  {%- elif message.role == 'tool' -%}
    [TOOL_RESULTS]{{ text }}[/TOOL_RESULTS]
  {%- else -%}
    {%- if '$SUMMARY' in message.content %}{% set so_far.cue = $AFTER %}{% endif -%}
    {%- if '<conversation>' in message.content %}{% set so_far.cue = $LAST %}{% endif -%}
    [INST]{{ text }}[/INST]
  {%- endif -%}
{%- endfor -%}
{#- llama.cpp learns the format from short conversations of its own, which get no cue. -#}
{%- if (messages[0].content or '') | length > 200 %}<cue {{ so_far.cue }}>{% endif -%}
"""


@pytest.fixture
async def tab(core, base, monkeypatch):
    template = Template(TEMPLATE).substitute(SUMMARY=SUMMARY, AFTER=len(BEFORE), LAST=len(REPLIES) - 1)
    configure(model=embedded_model(write_model(base / "strict.gguf", template, REPLIES)).model_dump())
    for name in ("CTOR_BASE_URL", "CTOR_MODEL", "CTOR_API_KEY"):
        monkeypatch.delenv(name)
    return await core.open()


@pytest.mark.slow
async def test_it_takes_a_plan_a_run_and_a_compaction(tab, model, project):
    await tab.say("/plan shout")
    await tab.approve()
    assert (ticks(project), tab.state.last_turn) == (2, e.TurnEnded("finished"))
    await tab.say("/compact")
    await tab.say("go on")
    assert (ticks(project), tab.state.run.finished) == (3, True)
    assert [event.summary for event in tab.events(e.Compacted)] == [SUMMARY]
    assert all(reply.opaque for reply in tab.events(e.AssistantMessage))  # so llama.cpp parsed each call, not the app
    assert (tab.signals(s.Retrying), model.requests) == ([], [])


async def test_the_template_does_insist(tab, monkeypatch):
    monkeypatch.setattr(openai_protocols, "may_insist", lambda model: False)
    await tab.say("/plan shout")
    assert "Roles must alternate." in tab.state.last_turn.error
    assert not tab.signals(s.Retrying)

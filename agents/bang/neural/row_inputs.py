"""A designer's row as inputs. It is described by what it does, so any row can be read."""

from bangsim.content.ability_types import (
    AbilityRow,
    Deed,
    Means,
    Moment,
    Number,
    Sort,
    Source,
    Target,
)
from bangsim.content.cards import CARDS, Effect
from bangsim.rows import row_at
from bangsim.state import State
from simcore.native import Record, bits, rule
from tablesim.agents.neural.inputs import (
    Feature,
    Inputs,
    labels,
    mark,
    mark_in,
    measure,
    measure_in,
)
from tablesim.agents.neural.layers import Terms

_MOST_AMOUNT = 3
_DEEDS = len(Deed)


class RowInputs(Record):
    change: Feature
    deed: Feature
    moment: Feature
    price: Feature
    cost: Feature
    times: Feature
    stand_in: Feature
    source: Feature


def row_inputs(inputs: Inputs) -> RowInputs:
    return RowInputs(
        change=inputs.add("row changes", labels(Number), ("up", "down")),
        deed=inputs.add("row does", labels(Sort), labels(Deed), labels(Target)),
        moment=inputs.add("row fires", labels(Moment), labels(Deed), ("himself", "others")),
        price=inputs.add("row's price", labels(Means), labels(Deed)),
        cost=inputs.add("row's cost", labels(Means)),
        times=inputs.add("row's uses", labels(Sort), 3),
        stand_in=inputs.add("row uses", labels(Means), labels(Effect)),
        source=inputs.add("row draws from", labels(Source)),
    )


@rule
def describe_rows(view: State, rows: int, inputs: RowInputs, terms: Terms) -> None:
    for number in bits(rows):
        _describe_row(row_at(view, number), inputs, terms)


@rule
def _describe_row(row: AbilityRow, inputs: RowInputs, terms: Terms) -> None:
    amount = 1.0 * min(abs(row.amount), _MOST_AMOUNT)
    match row.sort:
        case Sort.CHANGE:
            measure_in(terms, inputs.change, row.key, row.amount < 0, amount)
        case Sort.DRAW_FROM:
            mark(terms, inputs.source, row.key)
        case Sort.USE:
            mark_in(terms, inputs.stand_in, row.key, CARDS[row.deed].effect)
        case Sort.WHEN:
            line = row.key * _DEEDS + row.deed
            measure_in(terms, inputs.moment, line, row.target != Target.SELF, amount)
        case Sort.PAY:
            measure_in(terms, inputs.price, row.key, row.deed, amount / max(row.cost, 1))
            measure(terms, inputs.cost, row.key, 1.0 * min(row.cost, _MOST_AMOUNT))
    if row.sort in (Sort.WHEN, Sort.PAY, Sort.THEN):
        measure_in(terms, inputs.deed, row.sort * _DEEDS + row.deed, row.target, amount)
    if row.is_move:
        mark_in(terms, inputs.times, row.sort, row.times)

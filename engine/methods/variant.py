"""Says whether a method ran as published."""

from engine.base.language import mark
from engine.base.messages import Message
from engine.base.parameters import Values
from engine.methods.method import Method
from engine.methods.parameters import MEMORY


def variant(method: Method, values: Values) -> Message:
    if not method.paper:
        return Message("own-method", mark("{method} is Leiju's own method."), method=method.name)
    differences = [
        f"{parameter.name}={str(values[parameter]).lower()}"
        for parameter in method.parameters
        if parameter != MEMORY and values[parameter] != parameter.preset("paper")
    ]
    if not differences:
        return Message("as-published", mark("{method} ran as published."), method=method.name)
    repaired = all(values[parameter] == parameter.default for parameter in method.parameters)
    template = (
        mark("{method} ran in its repaired form, which differs from the paper in {differences}.")
        if repaired
        else mark("{method} ran with settings that differ from the paper: {differences}.")
    )
    return Message(
        "repaired" if repaired else "changed",
        template,
        method=method.name,
        differences=", ".join(differences),
    )

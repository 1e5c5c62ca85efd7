"""Says exactly which form of a method ran."""

from leiju.base.language import mark, tr
from leiju.base.messages import Message
from leiju.base.parameters import Parameter, Values
from leiju.features.parameters import FEATURE_PARAMETERS, SELECTOR, TERMS
from leiju.methods.method import Method
from leiju.methods.parameters import MEMORY, POLISH

VARIANT = Parameter(
    "variant",
    mark("Variant"),
    "",
    "own-method",
    choices=("own-method", "as-published", "reconstructed", "repaired", "changed"),
    titles=(
        mark("From none of the papers"),
        mark("As published"),
        mark("Our reconstruction"),
        mark("Repaired form"),
        mark("Differs from the paper"),
    ),
)

METHOD_NOTICES = (*VARIANT.choices, "reconstruction", "polished")  # codes of the notices that say what ran


def variant(method: Method, values: Values) -> Message:
    """Its code is one of the choices of `VARIANT`. The vectors and the polish count, if `values` has them."""
    if not method.paper:
        return Message("own-method", mark("{method} is from none of the papers."), method=method.name)
    deciding = [
        each for each in (*method.parameters, *FEATURE_PARAMETERS, POLISH) if _decides(each, method, values)
    ]
    differences = ", ".join(
        f"{each.name}={str(values[each]).lower()}"
        for each in deciding
        if values[each] != each.preset("paper")
    )
    if not differences and not method.defined:
        code = "reconstructed"
        template = mark("{method} ran as we reconstruct it: the paper names it, but never defines it.")
    elif not differences:
        code, template = "as-published", mark("{method} ran as published.")
    elif all(values[each] == each.default for each in deciding):
        code = "repaired"
        template = mark("{method} ran in its repaired form, which differs from the paper in {differences}.")
    else:
        code = "changed"
        template = mark("{method} ran with settings that differ from the paper: {differences}.")
    return Message(code, template, method=method.name, differences=differences)


def reconstruction(method: Method) -> Message | None:
    """What the paper leaves open."""
    if not method.defined:
        return Message("reconstruction", mark("All of {method} is our reconstruction."), method=method.name)
    template = mark("In {method}, we reconstructed {parts}.")
    parts = tr(method.reconstructed)
    return Message("reconstruction", template, method=method.name, parts=parts) if parts else None


def _decides(parameter: Parameter, method: Method, values: Values) -> bool:
    if parameter.name not in values.by_name or parameter == MEMORY or not values.applies(parameter):
        return False
    return not (method.selects_terms and parameter in (SELECTOR, TERMS))

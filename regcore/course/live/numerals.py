"""Numbers as a reader would write them. browser/data.js writes them in the same way."""

_SUPERSCRIPTS = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def numeral(value: float, *, trim: bool = True) -> str:
    """Three significant digits, as 0.25, 1,200 or 3.1×10⁷. `trim` drops trailing zeros."""
    if value == 0:
        return "0"
    sign = "−" if value < 0 else ""
    mantissa, _, power = f"{abs(value):.2e}".partition("e")
    exponent = int(power)
    if -3 <= exponent < 4:
        decimals = max(2 - exponent, 0)
        digits = f"{abs(value):,.{decimals}f}"
        return sign + (_trimmed(digits) if trim else digits)
    mantissa = _trimmed(mantissa) if trim else mantissa
    factor = "" if mantissa == "1" else f"{mantissa}×"
    return f"{sign}{factor}10{str(exponent).translate(_SUPERSCRIPTS)}"


def _trimmed(digits: str) -> str:
    return digits.rstrip("0").rstrip(".") if "." in digits else digits

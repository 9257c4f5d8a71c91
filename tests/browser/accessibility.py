"""Audit a page with axe."""

from axe_playwright_python.base import AXE_SCRIPT

# Measuring contrast takes two thirds of an audit, and a lesson has a thousand pieces of text in a
# hundred looks. So two pieces stand for each look: the same type, on the same stack of
# backgrounds. Text that is placed over something else is always measured.
AUDIT = """async (part) => {
  const PIECES_OF_A_LOOK = 2;
  const CLEAR = "rgba(0, 0, 0, 0),none,1";
  const stacks = new Map();
  const stackOf = (element) => {
    if (!element) return "";
    if (!stacks.has(element)) {
      const { backgroundColor, backgroundImage, opacity, position } = getComputedStyle(element);
      const isPlaced = !["static", "relative"].includes(position) || element.matches("svg *");
      const below = stackOf(element.parentElement);
      const paint = [backgroundColor, backgroundImage, opacity].join();
      stacks.set(element, isPlaced ? `${stacks.size}` : paint === CLEAR ? below : below + paint);
    }
    return stacks.get(element);
  };
  const measured = new Map();
  const hasTextToMeasure = axe.utils.getRule("color-contrast").matches;
  const matches = (element, node) => {
    const { color, fontSize, fontWeight } = getComputedStyle(element);
    const isOneSign = element.textContent.trim().length < 2; // which axe never fails
    const type = [element.tagName, color, fontSize, fontWeight, isOneSign];
    const look = `${type} on ${stackOf(element)}`;
    const count = measured.get(look) ?? 0;
    if (count >= PIECES_OF_A_LOOK || !hasTextToMeasure(element, node)) return false;
    measured.set(look, count + 1);
    return true;
  };
  axe.configure({ rules: [{ id: "color-contrast", matches }] });
  const { violations } = await axe.run(part ?? document, { resultTypes: ["violations"] });
  return violations.flatMap(({ id, nodes }) =>
    nodes.slice(0, 3).map((node) => [id, node.html.slice(0, 160)]));
}"""


def audit(page, part=None):
    """What axe finds on a page as it stands, or in the part that a selector names."""
    page.evaluate(AXE_SCRIPT)
    return page.evaluate(AUDIT, part)

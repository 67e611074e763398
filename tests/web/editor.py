"""The editor's page as the tests see it: through its labels, as a screen reader would."""

from playwright.sync_api import expect

from tests.web.harness import paste

PATIENCE = 120_000  # milliseconds; a first deal or guess compiles the kernel

expect.set_options(timeout=20_000)


class Editor:
    expect = staticmethod(expect)

    def __init__(self, page):
        self.page = page
        self.faults = []
        self._urls = ()  # all that were opened, since a page that is being left may still ask for a file
        page.on("pageerror", lambda error: self.faults.append(error.stack))
        page.on("request", self._check_address)

    def _check_address(self, request):
        if not request.url.removeprefix("blob:").startswith(self._urls):
            self.faults.append(f"a request to {request.url}")

    def open(self, url, settled=True):
        self._urls += (url,)
        self.page.goto(url)
        if settled:
            self.settle()

    def start_over(self, url):
        self.faults.clear()
        self.page.set_viewport_size({"width": 1280, "height": 800})
        if self.page.url.partition("#")[0] != url:
            self.open(url)
        self.page.evaluate(
            """() => {
                document.querySelector("dialog[open]")?.close();
                location.hash = "edit";
                document.getElementById("confirm-start-over").click();
                document.getElementById("export-format").value = "";
                document.querySelector("#import form").reset();
                localStorage.clear();
                document.activeElement.blur();
            }"""
        )
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def store(self, text):
        self.page.evaluate("text => localStorage.setItem('cspmine.editor', text)", text)
        self.reload()

    @property
    def stored(self):
        return self.page.evaluate("localStorage.getItem('cspmine.editor')")

    def take_offer(self, name):
        self.page.locator("#notice").get_by_role("button", name=name).click()

    def show(self, mode):
        self.page.get_by_role("link", name=mode, exact=True).click()
        expect(self.page.locator(f"#{mode.lower()}-mode")).not_to_have_attribute("hidden", "")

    def settle(self, prefix="", patient=False):
        """`prefix`, here and below, names another mode's board, as in "play-"."""
        grid = self.page.locator(f"#{prefix}grid")
        expect(grid).to_have_attribute("aria-busy", "false", timeout=PATIENCE if patient else None)

    def load(self, text):
        self.page.evaluate("document.getElementById('notice').replaceChildren()")
        paste(self.page, text)
        self.says("#notice", "Read a position")

    def cell(self, name):
        return self.page.locator(f"#{name}")

    def set(self, name, key):
        self.cell(name).click()
        self.page.keyboard.press(key)

    def button(self, name):
        return self.page.locator("main, dialog").get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def field(self, label):
        return self.page.get_by_label(label, exact=True).locator("visible=true")

    def enter(self, label, value):
        self.field(label).fill(str(value))
        self.field(label).press("Enter")

    def shows(self, prefix="", **labels):
        for name, label in labels.items():
            expect(self.cell(prefix + name)).to_have_attribute("aria-label", label)

    def says(self, selector, text, patient=False):
        """A hidden mode still holds the words of an earlier test, so only what shows counts."""
        shown = self.page.locator(selector).locator("visible=true")
        expect(shown).to_contain_text(text, timeout=PATIENCE if patient else None)

    def can_see(self, selector):
        """Whether its middle is on the screen, with nothing over it."""
        return self.page.locator(selector).first.evaluate(
            """async node => {
                await Promise.allSettled(document.getAnimations().map(animation => animation.finished));
                const { x, y, width, height } = node.getBoundingClientRect();
                return node.contains(document.elementFromPoint(x + width / 2, y + height / 2));
            }"""
        )

    def ringed(self, ring, prefix=""):
        ids = self.page.eval_on_selector_all(
            f"#{prefix}grid [data-ring~={ring}]", "nodes => nodes.map(node => node.id)"
        )
        return [name.removeprefix(prefix) for name in ids]

    @property
    def rows(self):
        return self.rows_of("")

    def rows_of(self, prefix):
        """The position as it is drawn."""
        return self.page.eval_on_selector_all(
            f"#{prefix}grid [role=row]",
            """rows => rows.map(row => [...row.children].map(cell =>
                cell.matches(".flag") ? "F" : cell.matches(".covered") ? "?" : cell.textContent || "0").join(""))""",
        )

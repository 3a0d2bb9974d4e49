"""What a user does and sees in the explorer."""

from playwright.sync_api import expect

DESKTOP = {"width": 1200, "height": 840}
PHONE = {"width": 390, "height": 720}
SMALL_PHONE = {"width": 375, "height": 560}
LANDSCAPE = {"width": 667, "height": 320}
FULL = list(range(1, 10))

# `expect` polls at growing intervals, which would be most of a test's time.
WHEN_IDLE = """() => new Promise((resolve, reject) => {
  const main = document.querySelector("main");
  const check = () => main.ariaBusy === "false" && resolve();
  new MutationObserver(check).observe(main, { attributeFilter: ["aria-busy"] });
  AbortSignal.timeout(60_000).onabort = () => reject(new Error("The page is still busy."));
  check();
})"""
# If the explorer is loaded, it goes there as it does for Forward.
TRAVEL = """(address) => {
  if (!document.querySelector("#tiles")) return false;
  document.activeElement.blur();
  for (const details of document.querySelectorAll("details")) details.open = false;
  scrollTo(0, 0);
  history.pushState(null, "", address);
  return dispatchEvent(new PopStateEvent("popstate"));
}"""


class User:
    def __init__(self, page):
        self.page = page

    def __getitem__(self, selector):
        return self.page.locator(selector)

    def wait(self):
        self.page.evaluate(WHEN_IDLE)

    def visit(self, address):
        if not self.page.evaluate(TRAVEL, address):
            self.page.goto(address)
        self.wait()

    def reload(self):
        self.page.reload()
        self.wait()

    def go_to(self, view):
        self.page.get_by_role("link", name=view, exact=True).click()
        self.wait()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True).first

    def press(self, *names):
        for name in names:
            self.button(name).click()
            self.wait()

    def key(self, key):
        self.page.keyboard.press(key)
        self.wait()

    def tile(self, number, row="Tile"):
        return self[f"#tiles [aria-label^='{row} {number},']"]

    def tap(self, *numbers, row="Tile"):
        for number in numbers:
            self.tile(number, row).click()
            self.wait()

    def field(self, name):
        """The control with this id, with whatever folds it away opened."""
        folds = self[f"details:not([open]):has(#{name}) > summary"]
        for _ in range(folds.count()):
            folds.first.click()
        return self[f"#{name}"]

    def choose(self, name, value):
        self.field(name).select_option(str(value))
        self.wait()

    def type(self, name, text):
        self.field(name).fill(text)
        self.key("Enter")

    def set_dice(self, *faces):
        for index, select in enumerate(self["#set-dice select:visible"].all()):
            select.select_option(str(faces[index]) if index < len(faces) else "")
        self.press("Set dice")

    def open_tiles(self, back=False):
        tiles = self[f".tile:not(.shut){'.back' if back else ':not(.back)'}"]
        return sorted(int(text) for text in tiles.all_inner_texts())

    def rows(self, selector):
        """The text of each cell of a table."""
        text = r"cell => cell.innerText.trim().replaceAll('\u00a0', ' ')"
        cells = f"rows => rows.map(row => [...row.cells].map({text}))"
        return self[f"{selector} tbody tr"].evaluate_all(cells)

    def sees(self, selector, text):
        expect(self[selector]).to_contain_text(text)


class Reference:
    """One operation's form in the API reference."""

    def __init__(self, page, operation):
        self.block = page.locator(f".opblock[id$='-{operation}']")
        self.block.locator(".opblock-summary-control").click()
        # A search by role takes long on a page as large as this.
        self.block.locator("button.try-out__btn").click()

    def row(self, parameter):
        return self.block.locator(f"tr[data-param-name='{parameter}']")

    def execute(self, status, **values):
        for parameter, value in values.items():
            field = self.row(parameter).locator("input")
            field.fill(value)
            field.blur()  # or the form would wait for more typing
        self.block.locator("button.execute").click()
        answer = self.block.locator(".live-responses-table .response")
        expect(answer.locator(".response-col_status")).to_have_text(str(status))
        return answer

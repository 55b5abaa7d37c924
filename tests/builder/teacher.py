"""The builder's page in a real browser, used with the mouse and keyboard."""

import re
from contextlib import contextmanager

TIMEOUT_MS = 90_000


@contextmanager
def serving(bench, server):
    """Runs `tutorbench builder`, and yields its address."""
    with bench.start("builder", "--port", 0, env={"OLLAMA_HOST": server.root_url}) as process:
        try:
            line = process.stdout.readline()
            address = re.search(r"http://\S+", line)
            assert address, line + process.stdout.read()
            yield address[0]
        finally:
            process.terminate()


class Teacher:
    def __init__(self, browser, url):
        self.url = url
        self.page = browser.new_page(viewport={"width": 1440, "height": 900})
        self.page.set_default_timeout(TIMEOUT_MS)
        self.errors = []
        self.requests = []
        self.page.on("console", lambda it: it.type in ("error", "warning") and self.errors.append(it.text))
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("request", lambda request: self.requests.append(request.url))

    def visit(self, query=""):
        self.page.goto(self.url + query)
        self.page.wait_for_selector("body[data-ready]")

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def open(self, question_id):
        self.page.locator("#questions").get_by_text(question_id, exact=True).click()
        self.page.locator("#title").get_by_text(question_id, exact=True).wait_for()

    def category(self, name):
        return self.page.locator(".blocklyToolboxCategory", has_text=name)

    def block(self, block_type):
        return self.page.locator(f".blocklySvg .{block_type}").first

    def drag_in(self, category, block_type, under=None):
        """Drags a block from the toolbox to the foot of another, or to an empty place."""
        self.category(category).click()
        source = self.page.locator(f".blocklyToolboxFlyout .{block_type} > .blocklyPath").first.bounding_box()
        box = self.page.locator("#blocks").bounding_box()
        x, y = box["x"] + box["width"] - 250, box["y"] + box["height"] - 250
        if under:
            box = self.block(under).locator("> .blocklyPath").first.bounding_box()
            x, y = box["x"], box["y"] + box["height"] - 5
        self.drag((source["x"] + 8, source["y"] + 12), (x + 8, y + 12))

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(start[0] + 80, start[1], steps=3)
        self.page.mouse.move(*end, steps=4)
        self.page.mouse.up()

    def drop_file(self, name, text):
        """Drops a file on the page, and returns the notice that follows."""
        self.page.evaluate(
            """([name, text]) => {
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([text], name));
                const drop = new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true });
                document.querySelector("#blocks").dispatchEvent(drop);
            }""",
            [name, text],
        )
        self.page.locator("#notice").get_by_text(name).wait_for()
        return self.notice

    def save(self):
        with self.page.expect_response("**/save"):
            self.press("Save")
        self.page.locator("#state", has_text="Saving").wait_for(state="detached")
        return self.notice

    @property
    def notice(self):
        return self.page.locator("#notice p").inner_text()

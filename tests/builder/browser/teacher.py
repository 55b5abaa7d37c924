"""The builder's page in a real browser, used with the mouse and keyboard."""

import re
from contextlib import contextmanager

from tutorbench_pipeline.suites.load import load_suite

TIMEOUT_MS = 90_000


@contextmanager
def serving(bench, server, port=0):
    """Runs `tutorbench builder`, and yields its address."""
    with bench.start("builder", "--port", port, env={"OLLAMA_HOST": server.root_url}) as process:
        try:
            line = process.stdout.readline()
            address = re.search(r"http://\S+", line)
            assert address, line + process.stdout.read()
            yield address[0]
        finally:
            process.terminate()


def saved_case(bench, question_id, suite="coral_reef"):
    return load_suite(bench.workspace, suite).by_id[question_id]


def listings(bench, question_id):
    return [it.listing for it in saved_case(bench, question_id).tutor_view.programs]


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

    def type(self, *texts):
        """Fills in one box after another, from the one that has the focus."""
        for text in texts:
            self.page.keyboard.type(text)
            self.page.keyboard.press("Tab")

    def text(self, selector):
        return self.page.locator(selector).text_content()

    def wait_for(self, selector, words):
        self.page.locator(selector, has_text=words).wait_for()

    @property
    def focused(self):
        """The id of what has the focus, or else its name."""
        return self.page.evaluate("(it => it.id || it.ariaLabel || it.textContent)(document.activeElement)")

    def pick_file(self, button, name, data):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})
        self.wait_for("#notice", name)

    def add_part(self, label):
        if self.page.locator("#more").get_attribute("open") is None:
            self.page.locator("#more summary").click()
        self.press(f"+ {label}")

    def category(self, name):
        return self.page.locator(".blocklyToolboxCategory", has_text=name)

    def block(self, block_type):
        return self.page.locator(f".blocklySvg .{block_type}").first

    def drag_in(self, category, block_type, under=None):
        """Drags a block from the toolbox to the foot of another, or to an empty place."""
        if category:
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

    def save(self, *, by_keys=False):
        with self.page.expect_response("**/save"):
            self.page.keyboard.press("Control+s") if by_keys else self.press("Save")
        self.page.locator("#state", has_text="Saving").wait_for(state="detached")
        return self.notice

    @property
    def notice(self):
        return self.page.locator("#notice p").inner_text()

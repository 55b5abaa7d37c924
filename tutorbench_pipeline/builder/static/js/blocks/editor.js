// The Blockly workspace: block XML goes in, and block XML comes out.

import { offerMoreBranches } from "./else-if.js";
import { makeBlock, myBlocksFlyout } from "./my-blocks.js";
import { readXml } from "./read-xml.js";
import { blockStyles, defineBlock } from "./shapes.js";
import { knownBlocks, specOf, useTable } from "./table.js";
import { MY_BLOCKS, toolbox } from "./toolbox.js";
import { allVariables, setVariables } from "./variables.js";
import { writeXml } from "./write-xml.js";

const SCALE = 0.75;
const SMALLEST_FIT = 0.55;
const MARGIN = 28;

export class BlockEditor {
  constructor(container, table, onChange) {
    useTable(table);
    for (const [type] of knownBlocks()) defineBlock(type);
    Blockly.ContextMenuItems.registerCommentOptions();
    offerMoreBranches();
    // VEXcode has no such choice, and it would not be saved.
    Blockly.ContextMenuRegistry.registry.unregister("blockInline");
    this.workspace = Blockly.inject(container, {
      toolbox: toolbox(),
      renderer: "zelos",
      theme: theme(),
      media: "vendor/blockly/media/",
      sounds: false,
      collapse: false,
      trashcan: true,
      maxTrashcanContents: 0,
      grid: { spacing: 32, length: 2, colour: "#D5DBE5" },
      move: { scrollbars: true, drag: true, wheel: true },
      zoom: { controls: true, startScale: SCALE, minScale: 0.25, maxScale: 1.5 },
    });
    this.workspace.getFlyout().getFlyoutScale = () => SCALE;
    this.workspace.registerToolboxCategoryCallback(MY_BLOCKS, myBlocksFlyout);
    this.workspace.registerButtonCallback("make_block", () => makeBlock(this.workspace));
    this.workspace.addChangeListener((event) => {
      const isEdit = !event.isUiEvent || event.type === Blockly.Events.BLOCK_DRAG;
      if (isEdit && !this.workspace.isDragging()) onChange();
    });
    // Blockly takes a note's text only when it loses focus, which Ctrl+S and closing the page don't cause.
    container.addEventListener("input", ({ target }) => target.dispatchEvent(new Event("change")));
    new ResizeObserver(() => Blockly.svgResize(this.workspace)).observe(container);
  }

  /** Replaces what is on screen. If the program can't be drawn, this throws and leaves it blank. */
  load(xml) {
    this.#replace(() => {
      this.#draw(readXml(xml));
      this.#separateStacks();
      this.#bringIntoView();
    });
  }

  /** What is on screen with its undo history, for `resume`. */
  pause() {
    const { workspace } = this;
    workspace.hideChaff();
    const { scale, scrollX, scrollY } = workspace;
    const history = { undo: [...workspace.getUndoStack()], redo: [...workspace.getRedoStack()] };
    return { ...this.#state(), ...history, variables: allVariables(), scale, scrollX, scrollY };
  }

  resume(paused) {
    const { workspace } = this;
    this.#replace(() => this.#draw(paused));
    workspace.getUndoStack().push(...paused.undo);
    workspace.getRedoStack().push(...paused.redo);
    workspace.setScale(paused.scale);
    workspace.resizeContents();
    workspace.scroll(paused.scrollX, paused.scrollY);
  }

  xml() {
    return writeXml(this.#state());
  }

  get isEmpty() {
    return !this.workspace.getTopBlocks(false).length && !this.workspace.getTopComments(false).length;
  }

  get unknownTypes() {
    return [...new Set(this.workspace.getAllBlocks(false).map((it) => it.type))].filter(
      (type) => !specOf(type),
    );
  }

  #state() {
    const { blocks, workspaceComments } = Blockly.serialization;
    const options = { addCoordinates: true, saveIds: true };
    return {
      notes: this.workspace.getTopComments(false).map((note) => workspaceComments.save(note, options)),
      stacks: this.workspace.getTopBlocks(false).flatMap((top) => blocks.save(top, options) ?? []),
    };
  }

  #replace(draw) {
    const { workspace } = this;
    workspace.hideChaff();
    Blockly.Events.disable();
    try {
      workspace.clear();
      draw();
    } catch (error) {
      workspace.clear();
      throw error;
    } finally {
      Blockly.Events.enable();
      workspace.clearUndo();
    }
  }

  #draw({ variables, notes, stacks }) {
    setVariables(variables);
    for (const note of notes) Blockly.serialization.workspaceComments.append(note, this.workspace);
    for (const stack of stacks) Blockly.serialization.blocks.append(stack, this.workspace);
  }

  /** Our blocks are not quite the size of VEXcode's, and a file written by hand may give no positions. */
  #separateStacks() {
    const placed = this.workspace.getTopComments(false).map((note) => note.getBoundingRectangle());
    for (const top of this.workspace.getTopBlocks(true)) {
      const covered = () => placed.find((box) => box.intersects(top.getBoundingRectangle()));
      for (let box = covered(); box; box = covered()) {
        top.moveBy(0, box.bottom + MARGIN - top.getBoundingRectangle().top);
      }
      placed.push(top.getBoundingRectangle());
    }
  }

  #bringIntoView() {
    const { workspace } = this;
    Blockly.svgResize(workspace);
    const { left, top, right } = workspace.getBlocksBoundingBox();
    const room = workspace.getMetricsManager().getViewMetrics().width - 2 * MARGIN;
    const scale = Math.max(SMALLEST_FIT, Math.min(SCALE, room / (right - left || 1)));
    workspace.setScale(scale);
    workspace.resizeContents();
    workspace.scroll(MARGIN - left * scale, MARGIN - top * scale);
  }
}

function theme() {
  return Blockly.Theme.defineTheme("vex", {
    base: Blockly.Themes.Classic,
    blockStyles: blockStyles(),
    fontStyle: { family: "system-ui, sans-serif", weight: "600", size: 12 },
    componentStyles: {
      workspaceBackgroundColour: "#FAFBFD",
      toolboxBackgroundColour: "#FFFFFF",
      flyoutBackgroundColour: "#EDF1F7",
      flyoutOpacity: 1,
      scrollbarColour: "#B9C2D0",
      scrollbarOpacity: 0.6,
    },
  });
}

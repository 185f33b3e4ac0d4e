/** Draws a journal's Markdown. Every word goes in as text, so nothing that is typed can become markup. */

import { html, type TemplateResult } from "lit";
import { MOST_NAME_LETTERS } from "../characters/keeping/table-records";
import { addressOf } from "../characters/routes";
import { LightElement } from "../common/element";
import { editKept, showKept } from "./kept";
import { addressOfRule, linked, type Setting } from "./links";
import { type Block, blocks, type Inline, inlines } from "./markdown";

function renderLink(target: string, text: string, setting: Setting): unknown {
  const found = linked(target, setting);
  const label = text || (target.includes("/") || target.startsWith("@") ? found?.name : undefined) || target;
  const { journal } = setting;
  if (found?.to === "rule") return html`<rb-rule-link entry=${found.id} label=${label}></rb-rule-link>`;
  if (found?.to === "character") return html`<a href=${addressOf("sheet", found.id)}>${label}</a>`;
  if (!journal || target.startsWith("@")) return label;
  if (!found) {
    return html`<button type="button" class="rb-kept-link" data-new title="Keep as a person or place"
      @click=${() => editKept(journal, { name: target.slice(0, MOST_NAME_LETTERS) })}>${label}</button>`;
  }
  return html`<button type="button" class="rb-kept-link" @click=${() => showKept(journal, found.id)}>${label}</button>`;
}

function renderInlines(parts: Inline[], setting: Setting): unknown[] {
  return parts.map((part) => {
    switch (part.type) {
      case "bold":
        return html`<strong>${renderInlines(part.inside, setting)}</strong>`;
      case "italic":
        return html`<em>${renderInlines(part.inside, setting)}</em>`;
      case "code":
        return html`<code>${part.text}</code>`;
      case "web":
        return html`<a href=${part.href} target="_blank" rel="noopener noreferrer">${part.text}</a>`;
      case "dice":
        return html`<button type="button" class="rb-dice" data-roll=${part.what} data-game=${setting.game}>${part.text}</button>`;
      case "link":
        return renderLink(part.target, part.text, setting);
      default:
        return part.text;
    }
  });
}

function renderBlock({ type, lines }: Block, setting: Setting): TemplateResult {
  const drawn = lines.map((line) => renderInlines(line, setting));
  const items = (): TemplateResult[] => drawn.map((line) => html`<li>${line}</li>`);
  const broken = (): unknown[] => drawn.map((line, at) => (at > 0 ? html`<br />${line}` : line));
  if (type === "bullets") return html`<ul>${items()}</ul>`;
  if (type === "numbers") return html`<ol>${items()}</ol>`;
  if (type === "heading") return html`<h4>${drawn}</h4>`;
  if (type === "quote") return html`<blockquote>${broken()}</blockquote>`;
  return type === "code" ? html`<p><code>${broken()}</code></p>` : html`<p>${broken()}</p>`;
}

export function renderMarkdown(text: string, setting: Setting, inOneLine = false): unknown {
  return inOneLine ? renderInlines(inlines(text), setting) : blocks(text).map((block) => renderBlock(block, setting));
}

/** `<rb-rule-link>`: a link to "game/id", wherever the site now has it. If it has gone, its words remain. */
export class RuleLinkElement extends LightElement {
  static override properties = { entry: {}, label: {}, href: { state: true } };

  declare entry: string;
  declare label: string;
  declare href: string | undefined;

  protected override willUpdate(changed: Map<string, unknown>): void {
    if (!changed.has("entry")) return;
    const { entry } = this;
    this.href = undefined;
    void addressOfRule(entry).then((href) => {
      if (this.entry === entry) this.href = href;
    });
  }

  protected override render(): unknown {
    return this.href
      ? html`<a class="rb-link" data-entry=${this.entry} href=${this.href}>${this.label}</a>`
      : this.label;
  }
}

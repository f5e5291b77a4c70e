// released-links.txt has links as version 0.1.0 wrote them, for each of its examples and each field.
// Over each is how that version's answer began. People keep links, so these may not be changed.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { open, sees } from "./page";

const entries = readFileSync(new URL("released-links.txt", import.meta.url), "utf8")
  .split("\n\n")
  .map((entry) => entry.split("\n"));

function fieldsOf(fragment: string): string[][] {
  const fields = new URLSearchParams(fragment.slice(1));
  fields.delete("check");
  fields.sort();
  return [...fields];
}

test("released links open whole, and give the same answers", async (t) => {
  const page = await open(t);
  await sees(page, "#summary", /^6 moves/);
  for (const [answer = "", fragment = ""] of entries) {
    await page.evaluate((hash) => (location.hash = hash), fragment);
    // The page writes its address anew, from the form.
    await page.waitForFunction(() => location.hash.includes("check="));
    assert.deepEqual(fieldsOf(await page.evaluate(() => location.hash)), fieldsOf(fragment));
    if (fragment.includes("&play=1")) {
      await sees(page, "#standing", `${parseInt(answer)} moves from the goal`);
      await page.getByLabel("Solution").check();
    }
    await page.locator("#result[aria-busy=false][data-view=solution]").waitFor();
    const text = (await page.locator("#text").textContent()) ?? "";
    assert.equal(text.slice(0, answer.length), answer, fragment);
  }
});

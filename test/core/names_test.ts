import assert from "node:assert/strict";
import { fileNamePart, matchNames, matchWords, printable } from "../../src/core/names.ts";

Deno.test("names match whatever their case and accents, or by a part", () => {
  const teams = ["RobôCIn", "RoboTeam Twente", "ER-Force", "ER-Force B"];
  assert.deepEqual(matchNames("robocin", teams), ["RobôCIn"]);
  assert.deepEqual(matchNames("twente", teams), ["RoboTeam Twente"]);
  assert.deepEqual(matchNames("er force", teams), ["ER-Force"]);
  assert.deepEqual(matchNames("robo", teams), ["RobôCIn", "RoboTeam Twente"]);
  assert.deepEqual(matchNames("", teams), []);
});

Deno.test("a hostile name stays text in the terminal and in a file name", () => {
  assert.equal(printable("a\x1b[2J\u009b\nô"), "a\\u001b[2J\\u009b\\u000aô");
  assert.equal(fileNamePart("../x"), "x");
  assert.equal(fileNamePart("<script>alert(1)</script>"), "script_alert_1_script");
  assert.equal(fileNamePart("/"), "team");
});

Deno.test("for driving, a name matches only as whole words", () => {
  const teams = ["Homestead", "RoboTeam Twente", "ER-Force II", "RobôCIn"];
  for (const part of ["Home", "stead", "robo", "team twente", "R-Force"]) {
    assert.deepEqual(matchWords(part, teams), [], part);
  }
  assert.deepEqual(matchWords("twente", teams), ["RoboTeam Twente"]);
  assert.deepEqual(matchWords("erforce", teams), ["ER-Force II"]);
  assert.deepEqual(matchWords("robocin", teams), ["RobôCIn"]);
  assert.deepEqual(matchNames("home", ["Homestead", "Home United"]), ["Home United"]);
});

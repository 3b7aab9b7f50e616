<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>local.ctor.desktop</id>
  <!-- AppStream requires this. It covers this file alone. -->
  <metadata_license>CC0-1.0</metadata_license>
  <name>CTOR Desktop</name>
  <summary>A coding agent whose plan is a contract</summary>
  <description>
    <p>
      CTOR Desktop explores a project in a sandbox, where it can change nothing, and writes a plan for you to review.
      Once you approve the plan, the app runs each step's check, ticks the step and commits the task.
    </p>
    <p>It works with hosted models and with models on your own computer, and picks up where it was after a restart.</p>
  </description>
  <launchable type="desktop-id">ctor-desktop.desktop</launchable>
  <provides>
    <binary>ctor-desktop</binary>
    <binary>ctor</binary>
  </provides>
  <content_rating type="oars-1.1"/>
</component>

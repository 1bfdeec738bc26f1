<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>$id</id>$optional
  <name>recledger</name>
  <summary>Keep buying advice that you can defend</summary>
  <description>
    <p>
      recledger is for editorial teams that publish buying advice. It keeps two things apart: who recommends what,
      and what measurements support. Nothing in the first ever changes a score in the second.
    </p>
    <ul>
      <li>Fetch allowlisted pages, and check each proposed row beside its evidence</li>
      <li>Score products from measurements, with no winner where the evidence supports none</li>
      <li>Publish sealed snapshots that anyone can recompute</li>
    </ul>
  </description>
  <launchable type="desktop-id">recledger.desktop</launchable>
  <provides>
    <binary>recledger</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="$version" date="$date"/>
  </releases>
</component>

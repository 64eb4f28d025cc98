<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <!-- KCachegrind's name for the type, so that both programs are offered for the same files. -->
  <mime-type type="application/x-kcachegrind">
    <comment>Callgrind profile</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <!-- The usual weight is 50, at which *.123 is a spreadsheet and *.1 a manual page. -->
    <glob weight="80" pattern="callgrind.out"/>
    <glob weight="80" pattern="callgrind.out.*"/>
    <glob weight="80" pattern="cachegrind.out"/>
    <glob weight="80" pattern="cachegrind.out.*"/>
    <glob weight="80" pattern="*.callgrind"/>
    <glob weight="80" pattern="*.callgrind.[0-9]*"/>
    <glob weight="80" pattern="*.callgrind-[0-9]*"/>
    <glob weight="80" pattern="*.callgrind.gz"/>
    <glob weight="80" pattern="*.cachegrind"/>
    <glob weight="80" pattern="*.cachegrind.gz"/>
    <!-- GLib tries no pattern with a star at its end once a suffix has matched. -->
    <glob weight="80" pattern="*grind.out.123"/>
    <glob weight="80" pattern="*grind.out.602"/>
    <glob weight="80" pattern="*grind.out.669"/>
    <magic priority="60">
      <match type="string" offset="0" value="# callgrind format"/>
      <match type="string" offset="0" value="version: 1">
        <match type="string" offset="10:12" value="\ncreator: "/>
      </match>
      <match type="string" offset="0" value="version: 0.9.6"/>
      <match type="string" offset="0" value="desc: I1 cache:"/>
      <match type="string" offset="0" value="events: ">
        <match type="string" offset="8:512" value="\nfn="/>
      </match>
      <match type="string" offset="0" value="event: ">
        <match type="string" offset="7:512" value="\nevents: "/>
      </match>
      <match type="string" offset="0" value="positions: ">
        <match type="string" offset="11:512" value="\nevents: "/>
      </match>
    </magic>
  </mime-type>

  <!-- Their files end in .xml or .db like many others, so the content tells them apart. -->
  <mime-type type="application/x-perfsuite+xml">
    <comment>PerfSuite report</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <!-- Lighter than XML's own, and no subclass of it, so that other XML files keep their type. -->
    <glob weight="40" pattern="*.xml"/>
    <magic priority="60">
      <match type="string" offset="0:512" value="&lt;hwpcreport"/>
      <match type="string" offset="0:512" value="&lt;hwpcprofilereport"/>
      <match type="string" offset="0:512" value="&lt;multihwpc"/>
    </magic>
  </mime-type>

  <mime-type type="application/x-hpctoolkit">
    <comment>HPCToolkit database</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <glob weight="40" pattern="*.xml"/>
    <magic priority="60">
      <match type="string" offset="0" value="HPCTOOLKIT"/>
      <match type="string" offset="0:256" value="&lt;!DOCTYPE HPCToolkitExperiment"/>
    </magic>
  </mime-type>

  <mime-type type="application/x-perf-data">
    <comment>perf recording</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <glob weight="80" pattern="perf.data"/>
    <glob weight="80" pattern="perf.data.old"/>
    <glob weight="80" pattern="*.perf.data"/>
    <magic priority="60">
      <match type="string" offset="0" value="PERFILE2"/>
    </magic>
  </mime-type>

  <mime-type type="application/x-perf-script">
    <comment>perf samples</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <sub-class-of type="text/plain"/>
    <glob weight="80" pattern="*.perf"/>
    <glob weight="80" pattern="*.perf.txt"/>
    <magic priority="60">
      <match type="string" offset="0" value="# ========\n# captured on"/>
    </magic>
  </mime-type>

  <mime-type type="application/x-pprof">
    <comment>pprof profile</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <glob weight="80" pattern="*.pprof"/>
    <glob weight="80" pattern="*.pprof.gz"/>
  </mime-type>

  <mime-type type="application/x-python-pstats">
    <comment>Python profile</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <glob weight="80" pattern="*.pstats"/>
    <!-- A marshalled dictionary whose first key is a tuple of three. -->
    <magic priority="60">
      <match type="string" offset="0" value="\xfb\x29\x03"/>
      <match type="string" offset="0" value="\xfb\xa9\x03"/>
    </magic>
  </mime-type>

  <mime-type type="application/x-java-flight-recording">
    <comment>Java Flight Recorder file</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <glob weight="80" pattern="*.jfr"/>
    <magic priority="60">
      <match type="string" offset="0" value="FLR\x00"/>
    </magic>
  </mime-type>

  <mime-type type="application/x-gprof-report">
    <comment>gprof report</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <sub-class-of type="text/plain"/>
    <glob weight="80" pattern="*.gprof"/>
    <glob weight="80" pattern="*.gprof.txt"/>
    <magic priority="60">
      <match type="string" offset="0" value="Flat profile:\n"/>
    </magic>
  </mime-type>

  <mime-type type="application/x-folded-stacks">
    <comment>Folded stacks</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <sub-class-of type="text/plain"/>
    <glob weight="80" pattern="*.folded"/>
    <glob weight="80" pattern="*.collapsed"/>
  </mime-type>

  <mime-type type="application/x-v8-cpuprofile">
    <comment>JavaScript CPU profile</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <sub-class-of type="application/json"/>
    <glob weight="80" pattern="*.cpuprofile"/>
  </mime-type>

  <mime-type type="application/x-speedscope">
    <comment>speedscope profile</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <sub-class-of type="application/json"/>
    <glob weight="80" pattern="*.speedscope.json"/>
  </mime-type>

  <mime-type type="application/x-trace-event">
    <comment>Trace Event profile</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <sub-class-of type="application/json"/>
    <glob weight="80" pattern="*.trace.json"/>
    <glob weight="80" pattern="*.trace.json.gz"/>
    <glob weight="80" pattern="*.time-trace"/>
  </mime-type>

  <!-- The names that heaptrack and Massif Visualizer use, so that they are offered too. -->
  <mime-type type="application/x-heaptrack">
    <comment>heaptrack recording</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <!-- GLib looks into a file that two suffixes fit, and finds only its compression. -->
    <sub-class-of type="application/zstd"/>
    <sub-class-of type="application/gzip"/>
    <glob weight="80" pattern="heaptrack.*.zst"/>
    <glob weight="80" pattern="heaptrack.*.gz"/>
    <glob weight="80" pattern="*.heaptrack"/>
    <glob weight="80" pattern="*.heaptrack.zst"/>
    <glob weight="80" pattern="*.heaptrack.gz"/>
  </mime-type>

  <mime-type type="application/x-valgrind-massif">
    <comment>Massif profile</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <glob weight="80" pattern="massif.out"/>
    <glob weight="80" pattern="massif.out.*"/>
    <glob weight="80" pattern="*.massif"/>
    <glob weight="80" pattern="*massif.out.123"/>
    <glob weight="80" pattern="*massif.out.602"/>
    <glob weight="80" pattern="*massif.out.669"/>
    <magic priority="65">
      <match type="string" offset="0" value="desc: ">
        <match type="string" offset="6:2048" value="\ntime_unit: "/>
      </match>
    </magic>
  </mime-type>

  <mime-type type="application/x-valgrind-dhat">
    <comment>DHAT profile</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <sub-class-of type="application/json"/>
    <glob weight="80" pattern="dhat.out"/>
    <glob weight="80" pattern="dhat.out.*"/>
    <glob weight="80" pattern="dhat-heap.json"/>
    <glob weight="80" pattern="*.dhat"/>
    <glob weight="80" pattern="*dhat.out.123"/>
    <glob weight="80" pattern="*dhat.out.602"/>
    <glob weight="80" pattern="*dhat.out.669"/>
    <glob weight="80" pattern="*.dhat.json"/>
    <magic priority="60">
      <match type="string" offset="1:16" value="&quot;dhatFileVersion&quot;"/>
    </magic>
  </mime-type>

  <mime-type type="application/x-v8-heapprofile">
    <comment>V8 heap profile</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <sub-class-of type="application/json"/>
    <glob weight="80" pattern="*.heapprofile"/>
  </mime-type>

  <mime-type type="application/x-callgaze">
    <comment>Callgaze document</comment>
    <generic-icon name="org.callgaze.Callgaze"/>
    <!-- The pattern is heavier, as callgrind.out.123.callgaze matches one above too. -->
    <glob weight="90" pattern="*.callgaze"/>
    <magic priority="60">
      <match type="string" offset="0" value="{">
        <match type="string" offset="1:16" value="&quot;callgaze&quot;:"/>
      </match>
    </magic>
  </mime-type>
</mime-info>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Made up from the format description; not PerfSuite output. -->
<hwpcprofilereport version="0.1" generator="reconstructed">
<date>Wed Mar  6 10:00:00 2013</date>
<hostname>example-desk</hostname>
<domainname>(none)</domainname>
<executioninfo>
  <date>Tue Mar  5 09:07:01 2013</date>
  <hostname>example-host</hostname>
  <domainname>(none)</domainname>
  <pid>1000</pid>
  <thread>0</thread>
  <username>example</username>
  <command>demo</command>
  <annotation>invented data</annotation>
  <wallclock units="ticks">6000000000</wallclock>
  <machineinfo>
    <cpucount>2</cpucount>
    <cpuinfo>
      <vendor>Intel</vendor>
      <family>Example family</family>
      <model>Example model</model>
      <revision>3</revision>
      <clockspeed units="MHz">2000.000</clockspeed>
      <cacheinfo>
        <levels>1</levels>
        <cache type="instruction trace" level="1"><size units="KuOps">12</size><associativity type="set">8</associativity></cache>
        <cache type="data" level="1"><size units="KB">32</size><linesize units="B">64</linesize><associativity type="set">8</associativity></cache>
      </cacheinfo>
      <tlbinfo>
        <tlb type="data" level="1"><entries>64</entries><associativity type="full"></associativity></tlb>
      </tlbinfo>
    </cpuinfo>
    <memoryinfo units="MB">4096.00</memoryinfo>
    <syspagesize units="KB">4</syspagesize>
  </machineinfo>
</executioninfo>
<hwpcprofile mapper="binutils">
  <hwpcevent class="itimer" name="ITIMER_PROF" domain="all"/>
  <period>10000</period>
  <totalsamples>250</totalsamples>
  <modules><module name="/example/demo">250</module></modules>
  <file name="/example/demo.cc">
    <function name="Box&lt;int>::add(int const&amp;)"><line lineno="12">200</line><line lineno="13">40</line></function>
  </file>
  <file name="??"><function name="??"><line lineno="0">10</line></function></file>
</hwpcprofile>
</hwpcprofilereport>

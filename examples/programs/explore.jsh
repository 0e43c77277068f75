// Asks questions of a trace. Run it with: jshell --class-path 'target/launcher/lib/*' -R-Dtrace=FILE explore.jsh
import dev.behaviorlock.api.profile.*
import dev.behaviorlock.api.report.*
import dev.behaviorlock.report.*
import dev.behaviorlock.rules.*
import dev.behaviorlock.trace.*

var subject = Subject.builder().name("tool").version("1.0.0").build()
var profile = new TraceNormalizer().profile(Path.of(System.getProperty("trace")), subject)
var lookUps = profile.behaviors().stream().filter(b -> b.type().equals(BehaviorType.NETWORK_DNS)).toList()
System.out.println(lookUps.stream().map(Behavior::target).toList())
System.out.print(ReportFormat.TEXT.render(Report.of(Rules.standard().judge(profile))))

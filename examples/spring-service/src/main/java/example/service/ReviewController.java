package example.service;

import dev.behaviorlock.engine.Policy;
import dev.behaviorlock.npm.BehaviorLock;
import dev.behaviorlock.npm.DependencyUpdate;
import dev.behaviorlock.report.ReportFormat;
import jakarta.annotation.PreDestroy;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.multipart.MultipartFile;
import org.springframework.web.server.ResponseStatusException;

/** Starts, shows and cancels reviews. Each is kept in memory until it is deleted. */
@RestController
@RequestMapping("/reviews")
class ReviewController {
    private final Map<String, ReviewJob> jobs = new ConcurrentHashMap<>();
    private final BehaviorLock lock;

    ReviewController(BehaviorLock lock) {
        this.lock = lock;
    }

    /** The review ends within its budget of seconds, with a report of what was seen by then. */
    @PostMapping
    ResponseEntity<Void> start(
            @RequestParam("base") MultipartFile base,
            @RequestParam("head") MultipartFile head,
            @RequestParam(name = "budget", defaultValue = "600") int seconds)
            throws IOException {
        if (seconds < 1) {
            throw new ResponseStatusException(HttpStatus.BAD_REQUEST);
        }
        Policy policy = Policy.builder().budget(Duration.ofSeconds(seconds)).build();
        DependencyUpdate update = DependencyUpdate.builder()
                .baseContent("base", base.getBytes())
                .headContent("head", head.getBytes())
                .build();
        String id = UUID.randomUUID().toString();
        ReviewJob job = new ReviewJob(id, lock.withPolicy(policy), update);
        jobs.put(id, job);
        job.start();
        return ResponseEntity.accepted().location(URI.create("/reviews/" + id)).build();
    }

    @GetMapping("/{id}")
    Map<String, Object> status(@PathVariable("id") String id) {
        return job(id).status();
    }

    @GetMapping("/{id}/report")
    ResponseEntity<Map<String, Object>> report(@PathVariable("id") String id) {
        return ResponseEntity.of(job(id).report().map(ReportFormat::jsonTree));
    }

    /** Cancels a review that still runs, forgets it, and returns its last status. */
    @DeleteMapping("/{id}")
    Map<String, Object> delete(@PathVariable("id") String id) throws InterruptedException {
        ReviewJob job = job(id);
        job.cancel();
        jobs.remove(id);
        return job.status();
    }

    @PreDestroy
    void cancelAll() throws InterruptedException {
        for (ReviewJob job : jobs.values()) {
            job.cancel();
        }
    }

    private ReviewJob job(String id) {
        return Optional.ofNullable(jobs.get(id)).orElseThrow(() -> new ResponseStatusException(HttpStatus.NOT_FOUND));
    }
}

package example.service;

import dev.behaviorlock.npm.BehaviorLock;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.context.annotation.Bean;

/** Starts the service. */
@SpringBootApplication(proxyBeanMethods = false)
public class ReviewService {
    public static void main(String[] args) {
        SpringApplication.run(ReviewService.class, args);
    }

    /** One instance serves every request, so its cap holds for the whole service. Spring closes it. */
    @Bean
    BehaviorLock behaviorLock() {
        return BehaviorLock.builder().maxSandboxes(4).build();
    }
}

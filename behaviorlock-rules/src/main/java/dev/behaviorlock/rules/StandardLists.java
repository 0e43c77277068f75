package dev.behaviorlock.rules;

import java.util.List;
import java.util.stream.Stream;

/** The locations, variables, hosts and programs that the standard rules look for. */
final class StandardLists {
    static final List<String> PERSISTENCE_LOCATIONS = words("""
            ~/.profile ~/.bashrc ~/.bash_profile ~/.bash_login ~/.bash_logout ~/.bash_aliases ~/.bashrc.d ~/.zshrc
            ~/.zshenv ~/.zprofile ~/.zlogin ~/.zlogout ~/.cshrc ~/.tcshrc ~/.kshrc ~/.xprofile ~/.xinitrc
            ~/.pam_environment ~/.config/fish ~/.config/environment.d /etc/profile /etc/profile.d /etc/bash.bashrc
            /etc/bashrc /etc/zsh /etc/environment

            ~/.config/systemd ~/.local/share/systemd ~/.config/autostart ~/Library/LaunchAgents /etc/systemd
            /lib/systemd /usr/lib/systemd /etc/xdg/autostart /etc/init.d /etc/rc.local /etc/cron* /etc/anacrontab
            /var/spool/cron

            ~/.ssh/authorized_keys* ~/.gitconfig ~/.config/git /etc/gitconfig $WORK/.git/hooks $WORK/.git/config
            $WORK/.husky $WORK/.githooks $WORK/.github/workflows $WORK/.circleci $WORK/.yarn

            $WORK/.vscode $WORK/.idea $WORK/.devcontainer $WORK/.claude $WORK/.cursor $WORK/.cursorrules $WORK/.codex
            $WORK/.gemini $WORK/.mcp.json ~/.vscode ~/.config/Code/User ~/.claude ~/.cursor ~/.codex ~/.gemini
            ~/.vimrc ~/.config/nvim

            ~/.local/bin ~/bin ~/.node_modules ~/.node_libraries /etc/ld.so.preload /etc/ld.so.conf* /etc/sudoers*
            """);

    static final List<String> SECRET_SUFFIXES =
            words("*_TOKEN *_SECRET *_PASSWORD *_API_KEY *_SECRET_KEY *_PRIVATE_KEY *_ACCESS_KEY");

    /** Every variable that has a decoy is among these. */
    private static final List<String> NAMED_SECRETS = words("""
            NPM_TOKEN NPM_AUTH_TOKEN NODE_AUTH_TOKEN YARN_NPM_AUTH_TOKEN GITHUB_TOKEN GH_TOKEN GH_ENTERPRISE_TOKEN
            ACTIONS_RUNTIME_TOKEN ACTIONS_ID_TOKEN_REQUEST_TOKEN GITLAB_TOKEN CI_JOB_TOKEN CI_REGISTRY_PASSWORD CIRCLE_TOKEN
            AWS_SECRET_ACCESS_KEY AWS_SESSION_TOKEN AZURE_CLIENT_SECRET GOOGLE_API_KEY CLOUDFLARE_API_TOKEN VERCEL_TOKEN
            NETLIFY_AUTH_TOKEN HEROKU_API_KEY VAULT_TOKEN OPENAI_API_KEY ANTHROPIC_API_KEY HF_TOKEN SLACK_BOT_TOKEN
            STRIPE_SECRET_KEY CARGO_REGISTRY_TOKEN TWINE_PASSWORD DOCKER_PASSWORD DATABASE_PASSWORD DB_PASSWORD SESSION_SECRET
            JWT_SECRET SSH_PRIVATE_KEY WALLET_PRIVATE_KEY
            NPM_CONFIG_*_AUTH NPM_CONFIG_*_AUTHTOKEN YARN_NPM_AUTH_IDENT GITHUB_PAT GH_PAT CI_JOB_JWT*
            SYSTEM_ACCESSTOKEN DOCKER_AUTH_CONFIG AWS_ACCESS_KEY_ID AWS_WEB_IDENTITY_TOKEN_FILE
            AWS_CONTAINER_CREDENTIALS_*_URI GOOGLE_APPLICATION_CREDENTIALS GOOGLE_CREDENTIALS AZURE_CREDENTIALS
            AZURE_STORAGE_KEY AZURE_STORAGE_CONNECTION_STRING VAULT_SECRET_ID PGPASSWORD
            """);

    static final List<String> SECRET_VARIABLES =
            Stream.concat(SECRET_SUFFIXES.stream(), NAMED_SECRETS.stream()).toList();

    static final List<String> SCRATCH_LOCATIONS = words("""
            $PACKAGE $TMP ~/.cache ~/.npm ~/.node-gyp ~/.electron-gyp ~/Library/Caches $WORK/node_modules/.cache
            """);

    /** What a user keeps, and so loses when it is written over. Every ordinary file of the sandbox is among these. */
    static final List<String> USERS_FILES = words("""
            ~/Desktop ~/Documents ~/Downloads ~/Music ~/Pictures ~/Videos ~/projects
            $WORK/package.json $WORK/package-lock.json $WORK/pnpm-lock.yaml $WORK/yarn.lock $WORK/bun.lock*
            $WORK/README* $WORK/index.js $WORK/tsconfig.json $WORK/src $WORK/test $WORK/docs $WORK/node_modules $MODULES
            $WORK/.git $WORK/.gitignore $WORK/.github $WORK/.gitlab-ci.yml $WORK/Jenkinsfile $WORK/Dockerfile $WORK/Makefile
            $WORK/.pnpmfile.cjs $WORK/.yarnrc*
            """);

    /** What a command such as {@code init} edits. The last is git's draft of its configuration. */
    static final List<String> PROJECT_SETTINGS = words("$WORK/package.json $WORK/.gitignore $WORK/.git/config.lock");

    /** What the project's tools write, and write again when it is gone. */
    static final List<String> BUILD_OUTPUT = words("""
            $WORK/build $WORK/coverage $WORK/dist $WORK/out $WORK/.*cache $WORK/*.log $WORK/*.tsbuildinfo
            """);

    /** Opening these for writing changes no file. */
    static final List<String> STREAMS = words("""
            /dev/null /dev/zero /dev/full /dev/tty* /dev/pts /dev/ptmx /dev/stdin /dev/stdout /dev/stderr /dev/fd/*
            /proc/self/fd/* /proc/self/comm /proc/self/task/*/comm /proc/self/coredump_filter
            """);

    static final List<String> SANDBOX_TELLS = words("""
            /.dockerenv /.dockerinit /run/.containerenv /run/systemd/container /proc/*/cgroup /proc/*/mountinfo
            /proc/*/status /proc/*/sched /proc/*/uid_map /proc/*/ns /proc/vz /proc/xen
            /proc/sys/kernel/yama/ptrace_scope /sys/class/dmi /sys/devices/virtual/dmi /sys/firmware/dmi /sys/hypervisor
            """);

    static final List<String> METADATA_HOSTS = words("""
            169.254.169.254 169.254.170.2 169.254.170.23 100.100.100.200 168.63.129.16 192.0.0.192 fd00:ec2::254
            fd00:ec2::23 fd20:ce::254 metadata metadata.google.internal metadata.goog metadata.tencentyun.com
            instance-data instance-data.ec2.internal
            """);

    static final List<String> SHELLS = words(
            "sh ash bash busybox csh dash fish ksh mksh powershell pwsh rbash tcsh toybox zsh cmd cmd.exe powershell.exe pwsh.exe cscript cscript.exe wscript wscript.exe mshta mshta.exe osascript");

    static final List<String> NETWORK_TOOLS = words("""
            aria2c axel bitsadmin certutil certutil.exe curl curl.exe ftp lftp rclone rsync scp sftp tftp wget wget2
            chisel cloudflared nc nc.openbsd nc.traditional ncat netcat ngrok rsh socat ssh sshd sshpass telnet tmate
            """);

    /** Commands that are as good as a shell to whoever replaces them, even a package of the same name. */
    static final List<String> RUNTIME_COMMANDS = words("env git node nodejs su sudo");

    static final List<String> SYSTEM_COMMANDS = words("""
            npm npx corepack pnpm yarn python python3 pip pip3 perl ruby java go cargo make cmake cc c++ gcc g++ clang
            ld ar as docker kubectl gh aws gcloud az gpg openssl apt apt-get dpkg systemctl crontab
            awk base64 basename cat chmod chown cp cut date dd dirname echo find grep gzip head hostname id kill ln ls
            mkdir mktemp mv ps pwd readlink rm rmdir sed sleep sort tail tar tee test touch tr uname unzip wc which
            whoami xargs
            """);

    private StandardLists() {}

    private static List<String> words(String text) {
        return List.of(text.strip().split("\\s+"));
    }
}

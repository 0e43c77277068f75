package dev.behaviorlock.api.credential;

import java.util.List;

/** The usual places of credentials. The list also decides what a profile keeps past its limit of behaviors. */
public final class CredentialLocations {
    /** Each stands for a path and all below it. {@code ~} is any home directory, and {@code *} part of one name. */
    public static final List<String> PATTERNS = List.of("""
            ~/.ssh ~/.aws ~/.azure ~/.config/gcloud ~/.config/gh ~/.config/hub ~/.config/glab-cli ~/.config/op ~/.op
            ~/.kube ~/.docker/config.json ~/.dockercfg ~/.config/containers/auth.json ~/.oci ~/.config/doctl
            ~/.aliyun ~/.s3cfg ~/.boto ~/.config/rclone ~/.npmrc ~/.yarnrc.yml ~/.bunfig.toml ~/.pypirc ~/.netrc
            ~/.git-credentials ~/.config/git/credentials ~/.gnupg ~/.vault-token ~/.pgpass ~/.my.cnf ~/.terraform.d
            ~/.terraformrc ~/.m2/settings.xml ~/.m2/settings-security.xml ~/.gradle/gradle.properties
            ~/.cargo/credentials* ~/.gem/credentials ~/.local/share/gem/credentials ~/.composer/auth.json
            ~/.config/composer/auth.json ~/.env

            ~/.*_history ~/.history ~/.zhistory ~/.local/share/fish/fish_history

            ~/.local/share/keyrings ~/.local/share/kwalletd ~/.gnome2/keyrings ~/.password-store ~/.pki/nssdb
            ~/Library/Keychains

            ~/.mozilla/firefox ~/.thunderbird ~/snap/firefox ~/snap/chromium ~/.config/google-chrome*
            ~/.config/chromium ~/.config/BraveSoftware ~/.config/microsoft-edge* ~/.config/opera ~/.config/vivaldi
            ~/Library/Cookies ~/Library/Application*Support/Google/Chrome ~/Library/Application*Support/Firefox
            ~/Library/Application*Support/BraveSoftware ~/Library/Application*Support/Exodus /Library/Keychains
            ~/AppData/*/Microsoft/Credentials ~/AppData/*/Microsoft/Protect ~/AppData/*/Microsoft/Vault
            ~/AppData/Local/Google/Chrome/User*Data ~/AppData/Local/Microsoft/Edge/User*Data ~/AppData/Local/BraveSoftware
            ~/AppData/Roaming/Mozilla/Firefox ~/AppData/Roaming/Opera*Software ~/AppData/Roaming/discord*/Local*Storage
            ~/AppData/Roaming/Exodus ~/AppData/Roaming/atomic ~/AppData/Roaming/gcloud ~/AppData/Roaming/GitHub*CLI

            ~/.bitcoin ~/.litecoin ~/.dogecoin ~/.ethereum ~/.electrum ~/.monero ~/.config/Exodus ~/.config/atomic
            ~/.config/Ledger*Live ~/.config/solana ~/.foundry/keystores

            ~/.claude/.credentials.json ~/.claude.json ~/.codex/auth.json ~/.gemini/oauth_creds.json
            ~/.config/github-copilot ~/.config/cursor/auth.json ~/.local/share/opencode/auth.json
            ~/.cache/huggingface/token ~/.huggingface/token

            $WORK/.env* $WORK/.npmrc /run/secrets /var/run/secrets /etc/shadow* /etc/gshadow* /etc/ssh/ssh_host_*_key
            /proc/*/environ /proc/*/task/*/environ /proc/<pid>/mem /proc/<pid>/task/*/mem

            /run/docker.sock /var/run/docker.sock /run/containerd/containerd.sock /var/run/containerd/containerd.sock
            /run/podman/podman.sock /var/run/podman/podman.sock /run/crio/crio.sock /var/run/crio/crio.sock
            /run/user/*/docker.sock /run/user/*/podman/podman.sock ~/.docker/run/docker.sock
            ~/.docker/desktop/docker.sock
            """.strip().split("\\s+", -1));

    private CredentialLocations() {}
}
